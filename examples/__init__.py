"""The example campaigns, as ordinary `.tale` scripts. All of them are fiction."""
