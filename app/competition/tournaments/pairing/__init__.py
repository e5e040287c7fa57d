"""Decides who meets whom. Players are numbered from 0 here, in the order of their seeding."""
