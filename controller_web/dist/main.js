import"/static/shared.js";
