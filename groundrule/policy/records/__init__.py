"""Tables, JSON and forms as fields that can each be judged with their name and their record."""
