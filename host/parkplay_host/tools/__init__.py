"""Commands that run without a head unit: doctor, gate watch, replay and tournaments."""
