// Runs before the page is drawn, so that the chosen theme does not flash. The service writes times in the zone that it is told.
document.documentElement.style.colorScheme = localStorage.getItem('theme') ?? '';
document.cookie = `sentin8_cron_zone=${encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone)}; Max-Age=31536000; SameSite=Lax`;
