"""The library: what `import rlsort` offers. See docs/library.md."""
