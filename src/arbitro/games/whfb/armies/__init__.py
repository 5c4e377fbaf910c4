"""Warhammer armies from BattleScribe and New Recruit files."""
