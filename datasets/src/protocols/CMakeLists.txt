skelkern_part(protocols HEADERS protocols recording_evaluation PARTS open)
