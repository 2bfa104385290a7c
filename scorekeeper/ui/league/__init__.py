"""The league, players' records, and sharing them."""
