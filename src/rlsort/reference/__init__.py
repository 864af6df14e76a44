"""What the shipped runs gave, and comparing a results folder with that."""
