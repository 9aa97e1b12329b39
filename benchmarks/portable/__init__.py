"""Code that runs both natively and in Pyodide, and so needs NumPy and logreg alone."""
