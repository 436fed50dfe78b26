/** The lab page. Each module attaches itself to the markup and the store. */
import "./shell.js";
import "./controls/availability.js";
import "./controls/keeping.js";
import "./controls/luck.js";
import "./controls/gallery.js";
import "./controls/settings.js";
import "./controls/share.js";
import "./controls/shortcuts.js";
import "./controls/transport.js";
import "./views/findings.js";
import "./views/lesson.js";
import "./views/notes.js";
import "./views/panels/index.js";
import "./views/network/index.js";
import "./views/boundary/legend.js";
import "./views/boundary/truth-table.js";
import "./views/boundary/index.js";
import "./views/curves.js";
import { connect } from "./socket.js";

connect();
