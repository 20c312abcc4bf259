ruleset: club-campaign
title: Hex empires
setup: {rules: hex-empires}
