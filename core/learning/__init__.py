"""What the models are made of: kernels, features, decision functions, objectives and solvers."""
