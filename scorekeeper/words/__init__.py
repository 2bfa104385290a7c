"""English: the sentences for refusals and cautions, and the phrases that screens and printouts share."""
