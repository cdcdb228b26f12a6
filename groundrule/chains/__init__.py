"""The two pipelines, with no framework in them: grounded answers, and RC-CoSA around any generator."""
