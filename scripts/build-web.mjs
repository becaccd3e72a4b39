// Builds the dashboard into public/.
