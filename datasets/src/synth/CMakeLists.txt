skelkern_part(synth HEADERS synth PARTS open)
