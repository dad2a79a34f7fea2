"""What `gate test` tries: scenarios as they are written, checked against a profile, and carried out."""
