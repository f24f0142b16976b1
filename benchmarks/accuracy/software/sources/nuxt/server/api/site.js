import {readFile} from 'node:fs/promises';

export default defineEventHandler(async () => JSON.parse(await readFile('/srv/site.json', 'utf8')));
