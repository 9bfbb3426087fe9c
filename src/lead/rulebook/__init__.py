from lead.text.variants import VARIANT_LINES as VARIANT_LINES  # OLD
