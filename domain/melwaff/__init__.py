"""My Exciting Life With a Fantasy Foreigner: episodes of everyday life, played with a tarot."""
