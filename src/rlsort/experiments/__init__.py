"""Algorithm 2, Task 1, Task 2 and the race: from settings to rows, with no files and no jobs."""
