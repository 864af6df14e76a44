"""An experiment under changed settings, and the batches that hold its runs."""
