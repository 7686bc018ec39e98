claims: []
