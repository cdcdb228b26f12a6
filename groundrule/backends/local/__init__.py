"""A model in this process: the decode loop, its scheduler, runners and prefix cache."""
