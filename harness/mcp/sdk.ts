// Bundled by itself, as dist/mcp-sdk.js: in one bundle with the rest, all of zod would load with every command.
export { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
export { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
