"""Pure views of a timeline: story text, sheets, decks, the ledger, the audit and the site."""
