"""Check a whole folder of .m files against its port."""
