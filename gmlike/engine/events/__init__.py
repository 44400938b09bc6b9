"""Running events, and the step's phases that do little else: alarms, timelines, input and room edges."""
