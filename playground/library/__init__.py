"""What `import wxb` offers a programmer: their own data and estimators, and ours as estimators."""
