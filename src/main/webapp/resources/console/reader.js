// Runs before the page is drawn, so that the chosen theme does not flash. The service writes times in the zone that it is told.
document.documentElement.style.colorScheme = localStorage.getItem('theme') ?? '';
const zoneCookie = `sentin8_cron_zone=${encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone)}`;
const hasZoneCookie = () => document.cookie.split('; ').includes(zoneCookie);
const zoneWasKnown = hasZoneCookie();
document.cookie = `${zoneCookie}; Max-Age=31536000; SameSite=Lax`;
