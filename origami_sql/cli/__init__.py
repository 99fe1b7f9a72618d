"""The command line interface. No lower layer prints or exits."""
