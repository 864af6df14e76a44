"""What runs the studies' stages as cached jobs. It knows nothing of any one study."""
