"""RC-CoSA: the policy, screening, the judges, best-of-N and the audit record."""
