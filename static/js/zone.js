// Suggests the browser's own time zone for a class's first assignment.
const zone = document.getElementById("zone");
zone.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
