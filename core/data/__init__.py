"""Where points come from: datasets, perturbations, and the replay of edits over both."""
