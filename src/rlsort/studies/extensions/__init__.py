"""The open problems that both papers end with."""
