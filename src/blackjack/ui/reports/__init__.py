"""What the commands print: tables, charts, graphs and plots."""
