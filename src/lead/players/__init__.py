"""Who somebody is: their devices, the keys that let another in, merging and deleting."""
