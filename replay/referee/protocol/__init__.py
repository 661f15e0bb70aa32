"""The live referee for programs in any language: a JSON request a line, and a JSON answer to each."""
