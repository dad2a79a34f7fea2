"""Testing the gate: `gate test` runs scenarios on a real head unit, and `gate check` judges recordings."""
