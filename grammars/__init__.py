"""The Lark grammar: the only definition of the syntax."""
