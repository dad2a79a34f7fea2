"""Whether the car is parked, judged from readings and the time. It knows nothing of CAN or OBD."""
