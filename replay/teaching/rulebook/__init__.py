"""Every rule and every fault in words."""
