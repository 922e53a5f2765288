"""What is learned by comparing fits: movement, repeats, validation and remedies."""
