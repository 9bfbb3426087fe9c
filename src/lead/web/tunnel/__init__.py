"""Reaching Lead from anywhere, through a tunnel program that the host has installed."""
