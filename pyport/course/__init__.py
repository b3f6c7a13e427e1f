"""NumPy ports of the exercises of Andrew Ng's Machine Learning course."""
