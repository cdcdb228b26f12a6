"""Taking apart a prompt into which an app has flattened its documents."""
