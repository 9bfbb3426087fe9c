"""The guided first deal: chosen cards, predictable opponents, and a lesson for each step."""
