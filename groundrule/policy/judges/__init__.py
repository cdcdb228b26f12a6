"""The compliance and helpfulness judges, and the guard that makes them fail closed."""
