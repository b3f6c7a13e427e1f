"""What a pair declares: the domain of each argument and the meaning of each output."""
