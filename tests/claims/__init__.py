"""What each sentence on a card claims, as assertions. card_claims.py runs them."""
