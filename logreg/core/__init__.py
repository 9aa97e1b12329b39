"""Logistic regression on arrays alone: the objective, gradient descent and the exact solver."""
