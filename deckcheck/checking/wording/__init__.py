"""The words of every finding. Rules and readers give only codes and figures."""
