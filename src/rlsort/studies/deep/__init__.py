"""Networks against the best table: the `deep` target. See docs/deep.md."""
