// The table in a browser. The head unit draws every picture; this page only puts them in their places.

import { wireControls } from "./controls.js";
import { openLink } from "./link.js";

wireControls();
openLink();
