"""What a fit means: inference, separation and the quality of its predictions."""
